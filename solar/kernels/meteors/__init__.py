"""Meteors: massless points that feel every body. They follow the bodies' track."""
