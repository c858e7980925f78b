"""Groups of one kind, whose locations come from one population."""

from dataclasses import replace

from bayesbook.comparison.data import Rows
from bayesbook.comparison.designs.independent import Independent
from bayesbook.comparison.model import Model
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.options import Request
from bayesbook.comparison.outcomes import Outcome
from bayesbook.comparison.records import Estimate, Words
from bayesbook.errors import Refusal


class Pooled(Independent):
    """What ``--model hierarchical`` asks for."""

    name = "pooled"
    model_option = "hierarchical"

    @classmethod
    def claims(cls, request: Request, outcome: Outcome, rows: Rows) -> bool:
        return request.get("model") == cls.model_option

    @classmethod
    def likelihood(
        cls, outcome: Outcome, data: Observations, recorded: Observations
    ) -> Model:
        if len(data.groups) < 2:
            raise Refusal(
                f"There is only one group to pool, {next(iter(data.groups))!r}. "
                "Leave out --model hierarchical."
            )
        return outcome.pooled(data, recorded)

    def words(self) -> Words:
        words = super().words()
        row = (
            f"The population row gives the typical {words.location} of groups like "
            "these, and how much such groups differ. Each group's estimate is drawn "
            "towards it."
        )
        return replace(words, definitions=(*words.definitions, row))

    def population(self) -> dict[str, Estimate]:
        return self.outcome.population(self.fit)

    def luck(self) -> bool:
        """Pooling has allowed for luck already."""
        return False
