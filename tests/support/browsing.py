"""Steps that the page's tests share."""

import pytest
from playwright.sync_api import expect


def paste(page, posts):
    page.fill("#text", "\n\n".join(posts))
    expect(page.locator("#title")).to_contain_text(f" {len(posts)} grid")


def paste_text(page, text, target="body"):
    """As Ctrl+V does, with the focus on `target`."""
    page.locator(target).evaluate(
        """(target, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            target.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
        }""",
        text,
    )


def give_files(page, files, how="drop"):
    """`files` are bytes by name, and `how` is drop or paste."""
    page.evaluate(
        """([files, how]) => {
            const data = new DataTransfer();
            for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
            dispatchEvent(Object.assign(new Event(how), { dataTransfer: data, clipboardData: data }));
        }""",
        [[[name, list(content)] for name, content in files.items()], how],
    )


def stall(page, route, how="new Promise(() => {})"):
    """Requests to this route get the promise `how`, until `resume`."""
    page.evaluate(
        f"""route => {{
            const real = (window.realFetch ??= fetch);
            window.fetch = (url, options) => (url === `api/${{route}}` ? {how} : real(url, options));
        }}""",
        route,
    )


def resume(page):
    page.evaluate("() => { window.fetch = realFetch; }")


def tab_to(page, element, key="Tab"):
    for _ in range(40):
        page.keyboard.press(key)
        if page.locator(element).evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"{key} never reaches {element}")
