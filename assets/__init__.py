"""The phone model, the icon, translations and the speech of the demo."""
