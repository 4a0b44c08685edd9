"""What the tests do with any browser. A subclass opens, evaluates, presses, types and clicks."""

import json
import time

# Only there to end a hang: no test depends on how fast the machine is.
PATIENCE_SECONDS = 120

BETWEEN_DOCUMENTS = ("navigated or closed", "context was destroyed", "Cannot find context",
                     "Document was unloaded", "Not attached to an active page")


def wait_for(condition, description):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting for {description}")
        time.sleep(0.03)
    return value


class Browser:
    def take_problems(self):
        """What has gone to the console, if the browser tells."""
        return []

    def evaluate(self, expression):
        """Tries again if one document gives way to the next just then."""
        while True:
            try:
                return self.evaluate_once(expression)
            except RuntimeError as error:
                if not any(words in str(error) for words in BETWEEN_DOCUMENTS):
                    raise

    def next_frame(self):
        self.evaluate("new Promise(requestAnimationFrame)"
                      ".then(() => new Promise(requestAnimationFrame))")

    def change_address(self, expression):
        before = json.dumps(self.evaluate("location.href"))
        self.evaluate(f"void setTimeout(() => {expression})")
        self.until(f"location.href !== {before} && document.readyState === 'complete'")
        self.next_frame()

    def go(self, address):
        """As if it were pasted into the address bar."""
        self.change_address(f"location.hash = {json.dumps(address)}")

    def travel(self, steps):
        """Back or forward in the history."""
        self.change_address(f"history.go({steps})")

    def until(self, expression):
        return wait_for(lambda: self.evaluate(expression), expression)

    def each(self, selector, expression="it.textContent"):
        """The value of an expression for every element that matches and is not hidden."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            f".filter(it => it.checkVisibility()).map(it => {expression})"
        )

    def centre_of(self, selector, text=None):
        """Scrolls to the first element that matches, or that has this text, and gives its place."""
        places = self.evaluate(f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter(it => it.checkVisibility())
            .filter(it => [null, it.textContent].includes({json.dumps(text)}))
            .slice(0, 1).map(it => {{
                it.scrollIntoView({{block: "nearest"}});
                const box = it.getClientRects()[0];
                return [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
            }})""")
        if not places:
            raise LookupError(f"nothing is shown for {selector} {text or ''}")
        return places[0]

    def click(self, selector, text=None, times=1):
        self.click_at(*self.centre_of(selector, text), times)
