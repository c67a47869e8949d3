"""The game's vessels, for a form to offer."""

from core.wording.language import N_, _

# Feet a round under oars, and under sail.
_SPEEDS = {
    N_("River boat"): (60, 0),
    N_("Canoe"): (60, 0),
    N_("Raft"): (30, 0),
    N_("Small galley"): (90, 150),
    N_("Longship"): (90, 150),
    N_("Large galley"): (90, 120),
    N_("War galley"): (60, 120),
    N_("Lifeboat"): (0, 30),
    N_("Sailing boat"): (0, 120),
    N_("Large ship"): (0, 120),
    N_("Small ship"): (0, 150),
}


def vessels() -> dict[str, str]:
    """Each vessel's name and its speed as printed, in the reader's language."""

    def printed(oars: int, sail: int) -> str:
        modes = ((oars, _("rowing")), (sail, _("sailing")))
        return " / ".join(f"{speed}' {how}" for speed, how in modes if speed)

    return {_(name): printed(*speeds) for name, speeds in _SPEEDS.items()}
