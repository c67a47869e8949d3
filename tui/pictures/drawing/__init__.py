"""What any picture is drawn with."""
