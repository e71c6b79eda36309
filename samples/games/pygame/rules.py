"""The platformer's rules, from the "gulch" table of the export. All is in whole hundredths of a pixel."""

from dataclasses import dataclass
from types import SimpleNamespace

from level import MAP

GAME = MAP["gulch"]
PHYSICS = SimpleNamespace(**GAME["physics"])
SOLID, PLATFORM, HAZARD, EXIT = (GAME["bits"][kind] for kind in ("solid", "platform", "hazard", "exit"))
TILE_WIDTH: int = MAP["tilewidth"] * PHYSICS.units_per_pixel
TILE_HEIGHT: int = MAP["tileheight"] * PHYSICS.units_per_pixel
COLUMNS = range(GAME["x"], GAME["x"] + GAME["width"])
ROWS = range(GAME["y"], GAME["y"] + GAME["height"])


def kinds_at(column: int, row: int) -> int:
    if column not in COLUMNS:
        return int(SOLID)  # The edges are walls at every height.
    return GAME["kinds"][ROWS.index(row) * len(COLUMNS) + COLUMNS.index(column)] if row in ROWS else 0


def touches(kinds: int, x: int, top: int, bottom: int) -> bool:
    """Whether the body's width around x, from `top` to `bottom`, overlaps a cell with one of `kinds`."""
    half = PHYSICS.body_width // 2
    return any(
        kinds_at(column, row) & kinds
        for column in range((x - half) // TILE_WIDTH, (x + half - 1) // TILE_WIDTH + 1)
        for row in range(top // TILE_HEIGHT, bottom // TILE_HEIGHT + 1)
    )


@dataclass
class Player:
    """(x, y) is the middle of the feet."""

    x: int = GAME["start"]["x"] * TILE_WIDTH + TILE_WIDTH // 2
    y: int = (GAME["start"]["y"] + 1) * TILE_HEIGHT - 1
    vx: int = 0
    vy: int = 0
    landed: bool = False
    status: str = "playing"
    tick: int = 0

    @property
    def head(self) -> int:
        return int(self.y - PHYSICS.body_height + 1)

    def step(self, direction: int, jump: bool) -> None:
        if self.status != "playing":
            return
        self.tick += 1
        if jump and self.landed:
            self.vy = -PHYSICS.jump_speed
        self.run(direction)
        self.fall()
        if kinds_at(self.x // TILE_WIDTH, self.y // TILE_HEIGHT) & EXIT:
            self.status = "won"
        elif touches(HAZARD, self.x, self.head, self.y) or self.y // TILE_HEIGHT >= ROWS.stop:
            self.status = "dead"

    def run(self, direction: int) -> None:
        stride, top_speed = PHYSICS.acceleration, PHYSICS.max_speed
        if direction:
            self.vx = max(-top_speed, min(top_speed, self.vx + direction * stride))
        else:
            self.vx -= max(-PHYSICS.friction * stride, min(PHYSICS.friction * stride, self.vx))
        for _ in range(abs(self.vx) // stride):
            ahead = self.x + (stride if self.vx > 0 else -stride)
            if touches(SOLID, ahead, self.head, self.y):
                self.vx = 0
                break
            self.x = ahead

    def fall(self) -> None:
        feet_row, head_row = self.y // TILE_HEIGHT, self.head // TILE_HEIGHT
        self.vy = min(self.vy + PHYSICS.gravity, PHYSICS.max_fall_speed)
        self.y += self.vy
        self.landed = self.y // TILE_HEIGHT > feet_row and touches(SOLID | PLATFORM, self.x, self.y, self.y)
        if self.landed:
            self.y, self.vy = (feet_row + 1) * TILE_HEIGHT - 1, 0
        elif self.head // TILE_HEIGHT < head_row and touches(SOLID, self.x, self.head, self.head):
            self.y, self.vy = head_row * TILE_HEIGHT + PHYSICS.body_height - 1, 0
