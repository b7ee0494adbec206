"""Ways to read the page and act on it, as a user sees it."""

from playwright.sync_api import expect

CENTRE_OF_COLOUR = """(canvas, [red, green, blue]) => {
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    let [x, y, count] = [0, 0, 0];
    for (let i = 0; i < data.length; i += 4) {
        if (data[i] !== red || data[i + 1] !== green || data[i + 2] !== blue || data[i + 3] !== 255) continue;
        [x, y, count] = [x + ((i / 4) % width), y + Math.floor(i / 4 / width), count + 1];
    }
    return { x: x / count, y: y / count };
}"""


def section(page, title):
    return page.get_by_role("region", name=title, exact=True)


def nodes(page):
    """The names of the nodes in the picture."""
    return section(page, "Nodes").locator("button.row .name")


def heading(page):
    return panel(page).get_by_role("heading", level=1)


def panel(page):
    return page.get_by_role("complementary", name="Details")


def card(page, name):
    """A card of a feature or a change, by its role and name."""
    role, _, name = name.partition(" ")
    return page.locator(f".card[aria-description={role}]").and_(page.get_by_role("button", name=name))


def cards(page):
    """The role and name of each card."""
    page.wait_for_selector(".card")
    return [
        f"{each.get_attribute('aria-description')} {each.locator('title').text_content().splitlines()[0]}"
        for each in page.locator(".card").all()
    ]


def double_click(target, position=None):
    """Through BiDi, Firefox takes the two clicks for single ones, on any page, so the event is sent."""
    target.dblclick(position=position)
    if target.page.context.browser.browser_type.name == "firefox":
        box = target.bounding_box()
        point = {f"client{axis.upper()}": box[axis] + offset for axis, offset in (position or {}).items()}
        target.dispatch_event("dblclick", point)


def tab_to(page, target, most, key="Tab"):
    """Press a key until the target has the focus, at most so many times."""
    for _ in range(most):
        page.keyboard.press(key)
        if target.evaluate("(element) => element === document.activeElement"):
            return
    raise AssertionError(f"{target} is more than {most} presses away.")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def count(page, kind):
    return section(page, "Edges").locator("label", has_text=kind).locator(".aside")


def search(page, text):
    page.get_by_role("combobox").fill(text)
    expect(page.get_by_role("option").first).to_be_visible()
    page.keyboard.press("Enter")


def picture(page):
    """The canvas's pixels, once it is at rest."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.wait_for_selector("canvas[aria-busy=false]").evaluate("(canvas) => canvas.toDataURL()")


def position(page, name):
    """Where a node is drawn, found by its colour in the legend, which no other node may have."""
    dot = section(page, "Nodes").get_by_role("button", name=name, exact=True).locator(".dot")
    colour = dot.evaluate(r"(dot) => getComputedStyle(dot).color.match(/\d+/g).map(Number)")
    picture(page)
    return page.locator("canvas").evaluate(CENTRE_OF_COLOUR, colour)
