"""The rules and their wording. Nothing here touches a file, a clock or a terminal."""
