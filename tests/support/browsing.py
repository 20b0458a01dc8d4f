"""Steps that the page's tests share."""

import pytest
from playwright.sync_api import expect


def paste(page, posts):
    paste_text(page, "\n\n".join(posts))
    expect(page.locator("#title")).to_contain_text(f" {len(posts)} grid")


def settled(page):
    expect(page.locator("#dock")).to_have_attribute("aria-busy", "false")


def go_to(page, view):
    page.click(f"nav >> text={view}")


def start_group(page, name):
    page.click("#choose")
    page.fill("#group-name", name)
    page.press("#group-name", "Enter")
    expect(page.locator("#chooser")).to_be_hidden()
    expect(page.locator("#group")).to_have_text(name)


def choose_game(page, code):
    page.click("#choose")
    page.select_option("#game", code)
    page.click("#close-chooser")
    settled(page)


def answer_dialog(page, label, **values):
    for name, value in values.items():
        page.locator(f"#dialog [name={name}]").fill(value)
    page.locator("#dialog").get_by_role("button", name=label, exact=True).click()


def press(page, within, text, label):
    page.locator(f"{within} li", has_text=text).get_by_role("button", name=label).first.click()


def give_clipboard(page, text):
    """What the Paste button will find."""
    page.evaluate(
        """text => {
            const item = { types: ["text/plain"], getType: async () => new Blob([text]) };
            navigator.clipboard.read = async () => [item];
        }""",
        text,
    )


def assert_fits(page):
    """Nothing is wider than the screen, and no button cuts or hides its label."""
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    cut = "all => all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.textContent)"
    assert page.locator("button:visible, nav a").evaluate_all(cut) == []
    blank = "all => all.filter((one) => !one.innerText.trim()).map((one) => one.textContent.trim())"
    assert not any(page.locator("button:visible").evaluate_all(blank))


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


def stall(page, route, how="window.resumed.then(() => real(url, options))"):
    """Until `resume`, requests to this route get the promise `how`. By default they wait."""
    page.evaluate(
        f"""route => {{
            const real = (window.realFetch ??= fetch);
            window.resumed = new Promise((resolve) => (window.goOn = resolve));
            window.fetch = (url, options) => (url === `api/${{route}}` ? {how} : real(url, options));
        }}""",
        route,
    )


def resume(page):
    page.evaluate("() => { window.fetch = realFetch; goOn(); }")


def tab_to(page, element, key="Tab"):
    for _ in range(40):
        page.keyboard.press(key)
        if page.locator(element).evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"{key} never reaches {element}")
