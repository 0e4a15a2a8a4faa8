"""The two ways to train: the one tuned here, and the paper's."""

from dataclasses import dataclass, replace

from dcnn_viz.core.settings import Settings


@dataclass(frozen=True)
class Recipe:
    loss: str  # a key of network.LOSSES
    optimizer: str  # a key of optimizers.OPTIMIZERS
    learning_rate: float
    epochs: int  # the most; validation usually stops a run sooner
    batch_size: int
    patience: int  # epochs without a better validation loss before stopping
    decay: float = 0  # the L2 penalty on Wd
    informed_start: bool = False  # Wc starts from the size of its inputs, not from N(0, 0.01²)


RECIPES = {
    "default": Recipe("cross-entropy", "adam", 0.01, 100, 128, patience=8, decay=3, informed_start=True),
    "paper": Recipe("hinge", "adagrad", 0.05, 100, 100, patience=5),
}


def recipe_for(settings: Settings) -> Recipe:
    """The named recipe, with the learning rate and epochs of the settings where they give any."""
    recipe = RECIPES[settings.recipe]
    return replace(
        recipe, learning_rate=settings.learning_rate or recipe.learning_rate, epochs=settings.epochs or recipe.epochs
    )
