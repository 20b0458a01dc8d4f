"""Build the static site: python scripts/build_site.py OUT

It needs Node, and `pip install ".[site]"`. docs/site.md says how the parts fit.
"""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parents[1]
SITE, PAGE = ROOT / "site", ROOT / "reverse_wordle" / "web" / "static"
# This release avoids WebAssembly GC on iOS 18, which crashes on it (pyodide/pyodide#5428). 314.0.8 does not.
PYODIDE, PYODIDE_SHA256 = "314.0.7", "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0"
WHEELS = "--python-version 3.14 --platform pyemscripten_2026_0_wasm32 --only-binary :all:"
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
UNUSED = [
    *("**/__pycache__", "**/*.pyi", "*.dist-info/[!lL]*", "pydantic/v1", "emoji/unicode_codes/emoji_??.json"),
    *("numpy/**/tests", "numpy/**/*.a", "numpy/_core/include", "numpy/_core/*_tests.*.so", "harvest/sources"),
    *(f"numpy/{part}" for part in ("f2py", "fft", "polynomial", "random", "testing")),
    *(f"reverse_wordle/{part}" for part in ("bot", "cli", "daily", "lab", "web/static")),
]
UNUSED_STDLIB = [
    *("_pyrepl", "dbm", "multiprocessing", "unittest", "wsgiref", "xmlrpc", "_pydecimal.py", "_pyio.py"),
    *("asyncio/windows_*", "http/server.py", "logging/config.py", "logging/handlers.py", "_pydatetime.py"),
    *(
        f"{name}.py"
        for name in (
            "bdb",
            "doctest",
            "mailbox",
            "modulefinder",
            "ftplib",
            "imaplib",
            "optparse",
            "pdb",
            "pickletools",
        )
    ),
    *(f"{name}.py" for name in ("poplib", "profile", "pstats", "pydoc", "smtplib", "trace", "webbrowser")),
]
POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; base-uri 'none'"
HEAD = f"""<meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="{POLICY}">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon.png">"""


def run(*command: object, folder: Path = ROOT) -> None:
    subprocess.run(list(map(str, command)), cwd=folder, check=True, stdout=subprocess.DEVNULL)


def fetch_pyodide(work: Path) -> Path:
    run(shutil.which("npm"), "pack", "--silent", f"pyodide@{PYODIDE}", folder=work)
    packed = work / f"pyodide-{PYODIDE}.tgz"
    if hashlib.sha256(packed.read_bytes()).hexdigest() != PYODIDE_SHA256:
        sys.exit(f"{packed.name} is not the file that we pinned.")
    with tarfile.open(packed) as archive:
        archive.extractall(work, filter="data")
    return work / "package"


def remove(folder: Path, patterns: list[str]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def gather_packages(work: Path) -> None:
    """The wheels, our own code and data, and the compiled kernels."""
    folder, wanted = work / "packages", ("--no-deps", "--require-hashes", "-r", SITE / "requirements.txt")
    run(sys.executable, "-m", "pip", "download", "-q", *WHEELS.split(), *wanted, folder=work)
    for wheel in work.glob("*.whl"):
        shutil.unpack_archive(wheel, folder, "zip")
    for source, target in [("harvest",) * 2, ("reverse_wordle",) * 2, ("data", "reverse_wordle/data")]:
        shutil.copytree(ROOT / source, folder / target)
    remove(folder, UNUSED)
    run(sys.executable, "-m", "scripts.wasm_kernels", folder / "reverse_wordle" / "engine" / "kernels")


def pack_engine(work: Path, assets: Path) -> None:
    pyodide = fetch_pyodide(work)
    gather_packages(work)
    shutil.unpack_archive(pyodide / "python_stdlib.zip", work / "stdlib")
    remove(work / "stdlib", UNUSED_STDLIB)
    run("node", SITE / "compile.mjs", work)
    with zipfile.ZipFile(assets / "python_stdlib.zip", "w") as stdlib:
        for name, content in files_in(work / "stdlib").items():
            stdlib.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    shutil.copy(work / "packages.bin", assets)
    for name in RUNTIME:
        # Stock nginx gives .mjs a type that browsers refuse.
        shutil.copy(pyodide / name, assets / name.replace(".mjs", ".js"))
    large = "packages.bin", "python_stdlib.zip", "pyodide.asm.wasm", "pyodide-lock.json"
    sizes = {name: (assets / name).stat().st_size for name in large}
    (assets / "sizes.js").write_text(f"export default {json.dumps(sizes)};\n")


def files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def draw_icon(path: Path) -> None:
    """The tiles of icon.svg, within the middle that a phone's mask leaves."""
    icon = Image.new("RGB", (512, 512), "#f5f3ee")
    for at, colour in enumerate(["#8a8f98", "#ecc144", "#26824a", "#26824a"]):
        x, y = 116 + 148 * (at % 2), 116 + 148 * (at // 2)
        ImageDraw.Draw(icon).rounded_rectangle((x, y, x + 132, y + 132), 26, colour)
    icon.save(path)


def build(work: Path, out: Path) -> None:
    assets = shutil.copytree(PAGE, work / "assets", ignore=shutil.ignore_patterns("*.ts"))
    for name in ("app.js", "archive.js", "transport.js", "worker.js"):
        shutil.copy(SITE / name, assets)
    pack_engine(work, assets)
    publish(assets, SITE, out)


def publish(assets: Path, site: Path, out: Path) -> None:
    """A change of any file makes a new version."""
    out.mkdir(parents=True, exist_ok=True)
    shutil.copy(site / "manifest.json", out)
    draw_icon(out / "icon.png")
    files, worker = files_in(assets), (site / "service-worker.js").read_text()
    page = files.pop("index.html").decode().replace('"page.js"', '"app.js"')
    page, beside = page.replace('<meta charset="utf-8">', HEAD), ["manifest.json", "icon.png"]
    whole = [*files.values(), (page + worker).encode(), *((out / name).read_bytes() for name in beside)]
    version = f"v-{hashlib.sha256(b''.join(whole)).hexdigest()[:12]}"
    (out / version).mkdir(exist_ok=True)
    for name, content in files.items():
        page = page.replace(f'"{name}"', f'"{version}/{name}"')
        (out / version / name).write_bytes(content)
    (out / "index.html").write_text(page, encoding="utf-8")
    cached = json.dumps([*beside, *(f"{version}/{name}" for name in files)])
    (out / "service-worker.js").write_text(f'const VERSION = "{version}";\nconst FILES = {cached};\n{worker}')
    size = sum(len(gzip.compress(content)) for content in files.values())
    print(f"The site is in {out}: {size / 1e6:.1f} MB when compressed.")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not (shutil.which("node") and shutil.which("npm")):
        sys.exit("Install Node, and then run: python scripts/build_site.py OUT")
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder), Path(sys.argv[1]))
