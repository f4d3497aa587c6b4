"""Which task a participant meets under which condition, and in what order."""


def latin_square(size: int) -> list[list[int]]:
    """Williams's design: each item comes equally often at each place, and directly after each other item.

    An odd size needs the mirrored rows too.
    """
    first = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(size)]
    rows = [[(item + shift) % size for item in first] for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows


def slot_count(conditions: int) -> int:
    return len(latin_square(conditions)) * conditions


def plan(slot: int, tasks: int, conditions: int) -> list[tuple[int, int]]:
    """Pairs of a task and a condition. Nobody meets a task twice, since they would know its results.

    The tasks are dealt into a group for each condition. Slots run through the square's rows,
    and then again with the groups moved on by one place.
    """
    square = latin_square(conditions)
    shift, row = divmod(slot, len(square))
    return [
        (task, condition)
        for place, condition in enumerate(square[row])
        for task in range((place + shift) % conditions, tasks, conditions)
    ]
