"""The paint and font of every picture, and the chart that all games share."""
