"""ID3's relatives, as values to hand to `build`, and what is done to a tree once it is grown."""
