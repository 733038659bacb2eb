"""Run by the bundle's Python: draw an SVG file at each size that Windows shows, into an .ico file."""

import sys

import pygame
from PIL import Image

SIZES = (256, 64, 48, 32, 24, 16)

if __name__ == "__main__":
    drawn = [pygame.image.load_sized_svg(sys.argv[1], (size, size)) for size in SIZES]
    images = [Image.frombytes("RGBA", each.size, pygame.image.tobytes(each, "RGBA")) for each in drawn]
    images[0].save(sys.argv[2], sizes=[image.size for image in images], append_images=images[1:])
