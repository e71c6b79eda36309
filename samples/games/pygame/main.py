"""The platformer in pygame. Export a level to level.py beside this file first."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import level
import pygame
from rules import PHYSICS, Player

SCREEN = pygame.Rect(0, 0, 24 * level.MAP["tilewidth"], 14 * level.MAP["tileheight"])
WORLD = pygame.Rect(level.MAP["placement"]["picture"])
MESSAGES = {"playing": "", "won": "You made it! Press R to play again.", "dead": "Ouch. Press R to try again."}


def keyboard() -> Iterator[str]:
    """The keys of each tick, spelled as in a replay."""
    while True:
        held = pygame.key.get_pressed()
        yield "L" * held[pygame.K_LEFT] + "R" * held[pygame.K_RIGHT] + "J" * held[pygame.K_SPACE]


def recorded(file: Path) -> Iterator[str]:
    for keys, ticks in json.loads(file.read_text())["keys"]:
        yield from [keys] * ticks


def figure(sheet: pygame.Surface, player: Player) -> pygame.Surface:
    running = 2 + player.tick // 5 % 4 if player.vx else 0
    frame = running if player.landed else 6 if player.vy < 0 else 7
    image = pygame.transform.flip(sheet.subsurface(16 * frame, 0, 16, 16), player.vx < 0, False)
    return pygame.transform.scale(image, (level.MAP["tilewidth"], level.MAP["tileheight"]))


def draw(screen: pygame.Surface, sheet: pygame.Surface, font: pygame.font.Font, player: Player) -> None:
    x, y = player.x // PHYSICS.units_per_pixel, player.y // PHYSICS.units_per_pixel + 1
    camera = SCREEN.move(x - SCREEN.centerx, y - SCREEN.centery).clamp(WORLD)
    screen.fill(level.MAP.get("backgroundcolor", "black"))
    level.draw(screen, camera.topleft, pygame.time.get_ticks())
    image = figure(sheet, player)
    screen.blit(image, image.get_rect(midbottom=(x - camera.x, y - camera.y)))
    words = f"{player.tick / PHYSICS.ticks_per_second:.1f} s   {MESSAGES[player.status]}"
    screen.blit(font.render(words, False, "white"), (6, 6))
    pygame.display.flip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replay", type=Path, nargs="?", help="a run recorded in Gulch")
    parser.add_argument("--fast", action="store_true", help="draw one tick in sixty, and do not wait")
    arguments = parser.parse_args()

    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("Platformer")
    screen = pygame.display.set_mode(SCREEN.size, pygame.SCALED)
    sheet, font = pygame.image.load(Path(__file__).with_name("player.png")), pygame.font.Font(None, SCREEN.h // 12)
    player, clock = Player(), pygame.time.Clock()
    for keys in recorded(arguments.replay) if arguments.replay else keyboard():
        events = pygame.event.get()
        pressed = {event.key for event in events if event.type == pygame.KEYDOWN}
        if pygame.K_ESCAPE in pressed or any(event.type == pygame.QUIT for event in events):
            break
        if pygame.K_r in pressed and not arguments.replay:
            player = Player()
        player.step(("R" in keys) - ("L" in keys), "J" in keys)
        if not arguments.fast or player.tick % 60 == 0:
            draw(screen, sheet, font, player)
            clock.tick(0 if arguments.fast else PHYSICS.ticks_per_second)
    print(json.dumps({"tick": player.tick, "status": player.status, "position": [player.x, player.y]}))


if __name__ == "__main__":
    main()
