"""The box in which several lines are typed or pasted."""

from textual.widgets import TextArea


class TextEditor(TextArea):
    """Textual's text area, mended so that undoing a long paste cannot crash it.

    Textual resizes the box before it puts the cursor back, and fails if the cursor is then past
    the end of the text. So the cursor waits at the start, and the undo or redo moves it on.
    """

    def on_mount(self) -> None:
        self.cursor_blink = False

    def undo(self) -> None:
        if self.history.undo_stack:
            self.move_cursor((0, 0))
        super().undo()

    def redo(self) -> None:
        if self.history.redo_stack:
            self.move_cursor((0, 0))
        super().redo()
