"""Posting and sharing from a game, and the rule in its log above what is not yet posted."""

from saves.publishing.posts import first_unsent_step
from tui.screens.play.part import Actions, Part
from tui.screens.sharing.dialog import ShareDialog
from tui.screens.sharing.posting import copy_post, offer_earlier_posts, post
from tui.workers import call_on_screen


class Posts(Part):
    def actions(self) -> Actions:
        return {
            "post": self.post,
            "copy_post": self.copy_post,
            "earlier_posts": self.earlier_posts,
            "share": self.share,
        }

    def shown(self) -> None:
        if self.game.has_chat:
            self.screen.call_after_refresh(self._mark_unsent)

    def _mark_unsent(self) -> None:
        file, history, mark = self.game.file, self.history.draft(), self.screen.log_view.mark_unsent
        self.in_thread(lambda: call_on_screen(mark, first_unsent_step(file, history)), "unsent")

    def allows(self, action: str) -> bool:
        return action != "copy_post" or bool(self.screen.host.sync_status[0])

    def post(self) -> None:
        post(self.screen, self.game.file.path)

    def copy_post(self) -> None:
        copy_post(self.screen, self.game.file.path)

    def earlier_posts(self) -> None:
        offer_earlier_posts(self.screen, self.game.file)

    def share(self) -> None:
        self.screen.app.push_screen(ShareDialog(self.screen.campaign, [self.game.file]))
