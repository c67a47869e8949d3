"""The yardstick: a Textual app with a header, a label, an input and a footer."""

from textual.app import App
from textual.widgets import Footer, Header, Input, Label


class Bare(App):
    count = 0

    def compose(self):
        yield from (Header(), Label("Ready"), Input(), Footer())

    def on_input_submitted(self):
        self.count += 1
        self.query_one(Label).update(f"Count {self.count}")


if __name__ == "__main__":
    Bare().run()
