"""What sentences about a run call its classes."""


def called(class_name: str) -> str:
    """A name such as 0 or B would get lost among the words and numbers around it."""
    return f"class {class_name}" if len(class_name) <= 2 else class_name
