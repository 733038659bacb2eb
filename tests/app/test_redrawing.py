import pygame


def test_drawing_only_the_panels_that_changed_leaves_the_same_picture(window):
    surface, bar = (
        window.app.window.display.surface,
        (0, window.scene.bottom, 1280, 720 - window.scene.bottom),
    )
    before = pygame.image.tobytes(surface.subsurface(bar), "RGB")
    window.run.playback.play()
    for _ in range(40):
        window.now += 1 / 60
        window.loop.frame(1 / 60)
        docked = [panel for panel in window.gui.panels if panel.anchor is None]
        for panel in docked:
            shown = pygame.image.tobytes(surface.subsurface(panel.rect), "RGB")
            assert shown == pygame.image.tobytes(panel.surface, "RGB"), panel.name
    assert pygame.image.tobytes(surface.subsurface(bar), "RGB") != before
