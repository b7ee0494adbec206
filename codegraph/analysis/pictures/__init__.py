"""What the picture of one feature, or of one change, shows. `present.drawing.columns` draws both."""
