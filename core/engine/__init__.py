"""What every game runs on: states and steps, prompts, dice, the history and the referee."""
