"""The two ways to train: the one tuned here, and the paper's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil
from operator import attrgetter

from dcnn_viz.core.settings import Settings
from dcnn_viz.learning.results.epochs import Epoch

RATES = (0.005, 0.1)  # the least and the most that the size of the examples may lead to


@dataclass(frozen=True, kw_only=True)
class Recipe:
    loss: str  # a key of network.LOSSES
    optimizer: str  # a key of optimizers.OPTIMIZERS
    learning_rate: float | None  # None follows the size of the examples
    epochs: int  # the most; validation usually stops a run sooner
    batch_sizes: tuple[int, int]  # the least and the most
    first_Wc: float = 0  # the mean of Wc at the start; all weights start with a deviation of 0.01
    first_bias: float = 0  # times the log of each class's share
    decay: float = 0  # the penalty on the size of Wd, times the number of hops that share the work
    tie: float = 0  # the most penalty on the differences between the hops of Wd
    merit: Callable[[Epoch], float] = attrgetter("merit")  # the epoch with the most is kept

    def batch_size(self, example_count: int) -> int:
        """Four steps to an epoch where the bounds allow, so that graphs of any size settle at a similar pace."""
        least, most = self.batch_sizes
        return min(max(ceil(example_count / 4), least), most)

    def rate(self, example_size: float) -> float:
        """Adam moves each weight by about its rate, and so a score by the rate times the sum of an example's |PX|."""
        return self.learning_rate or min(max(1 / max(example_size, 1), RATES[0]), RATES[1])


def _accuracy(epoch: Epoch) -> float:
    """A hinge loss says nothing of probabilities, so it only breaks near ties in the accuracy."""
    return (epoch.validation_accuracy or 0) - 0.05 * (epoch.validation_loss or 0)


RECIPES = {
    "default": Recipe(
        loss="cross-entropy",
        optimizer="adam",
        learning_rate=None,
        epochs=100,
        batch_sizes=(8, 1024),
        first_Wc=0.4,
        first_bias=1,
        decay=1 / 3,
        tie=120,
    ),
    "paper": Recipe(
        loss="hinge", optimizer="adagrad", learning_rate=0.05, epochs=100, batch_sizes=(100, 100), merit=_accuracy
    ),
}


def recipe_for(settings: Settings) -> Recipe:
    """The named recipe, with the learning rate and epochs of the settings where they give any."""
    recipe = RECIPES[settings.recipe]
    return replace(
        recipe, learning_rate=settings.learning_rate or recipe.learning_rate, epochs=settings.epochs or recipe.epochs
    )
