"""A reader at the playground, for its tests and its benchmark."""

import re

import numpy as np

PAGE = "book/playground.html"
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")
LIMITS = {"fit": (1.04, 2.5), "disc": (3.2, 3.2), "diamond": (3.2, 3.2)}


def number(text):
    """The value of a number as the page prints it, such as −2.5×10⁻⁷."""
    text = re.sub(r"(^−?)10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", r"\g<1>1×10", text)
    return float(text.replace("×10", "e").translate(SUPERSCRIPTS))


class Playground:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".playground")

    def open(self, settings=""):
        self.go("&".join(filter(None, ["v=1", settings, "end"])))

    def go(self, fragment):
        self.page.evaluate("fragment => { location.hash = fragment }", fragment)
        self.settle()

    def settle(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def text(self, selector):
        return self.root.locator(selector).text_content()

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def choose(self, name):
        self.root.get_by_role("radio", name=name, exact=True).check()

    def wait_for_address(self, part):
        self.page.wait_for_function("part => location.hash.includes(part)", arg=part)

    def wait_for_speech(self, part):
        self.root.locator(".speech", has_text=part).wait_for(state="attached")

    def errors(self):
        return [number(self.text(f"[data-shows={kind}]")) for kind in ["training", "test"]]

    def theta(self, degree):
        """The intercept and the weights, read from the formula."""
        first, *terms = re.split(r" (?=[+−]\s)", self.text("[data-shows=formula]"))
        theta = np.r_[number(first.removeprefix("ŷ = ")), np.zeros(degree)]
        for sign, size, power in map(str.split, terms):
            theta[int(number(power[1:] or "1"))] = number(size) * (1 if sign == "+" else -1)
        return theta

    def plot(self, name):
        return self.root.locator(f"#playground-{name}")

    def area(self, name):
        """The middle of a plot's axes within its box, and the pixels to a unit of x and of y."""
        x, y, width, height = self.plot(name).evaluate(
            """box => ["x", "y", "width", "height"].map(
                name => Number(box.querySelector("rect").getAttribute(name)))"""
        )
        return np.array([x + width / 2, y + height / 2]), np.array([width, -height]) / LIMITS[
            name
        ] / 2

    def on_screen(self, name, point):
        self.plot(name).scroll_into_view_if_needed()
        box, (middle, scale) = self.plot(name).bounding_box(), self.area(name)
        return (middle + scale * point + [box["x"], box["y"]]).tolist()

    def outline(self, name, layer):
        """The points that a layer is drawn through, in pixels."""
        path = self.plot(name).locator(f"path.{layer}").get_attribute("d")
        return np.array(re.findall(r"[ML](-?[\d.]+) (-?[\d.]+)", path), float).reshape(-1, 2)

    def drawn(self, name, layer):
        """The same in the units of the axes."""
        middle, scale = self.area(name)
        return (self.outline(name, layer) - middle) / scale

    def points(self):
        return self.drawn("fit", "points")

    def drag(self, name, start, end):
        self.page.mouse.move(*self.on_screen(name, start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(name, end), steps=3)
        self.page.mouse.up()
