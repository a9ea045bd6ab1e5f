"""Turns the sketch of Arrakis into the polygons that the web table paints."""
