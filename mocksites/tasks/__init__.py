"""What a task file needs. docs/guides/stories.md and docs/guides/tasks.md show how to write one."""

from mocksites.seeds.company import Company, Person, company
from mocksites.tasks.agent import Agent
from mocksites.tasks.composing import Pool, days
from mocksites.tasks.declaring import family
from mocksites.tasks.desk import Desk
from mocksites.tasks.dictation import dictated
from mocksites.tasks.errands import Day, Errand, errand
from mocksites.tasks.pictures import Picture
from mocksites.tasks.sheets import Cell, Sheet
from mocksites.tasks.stage import Driver, Stage, Step
from mocksites.tasks.statements import finding, just, states, states_weekday
from mocksites.tasks.story import Check, Moment, Story
from mocksites.tasks.task import NearMiss, Task, seeded

__all__ = [
    "Agent",
    "Cell",
    "Check",
    "Company",
    "Day",
    "Desk",
    "Driver",
    "Errand",
    "Moment",
    "NearMiss",
    "Person",
    "Picture",
    "Pool",
    "Sheet",
    "Stage",
    "Step",
    "Story",
    "Task",
    "company",
    "days",
    "dictated",
    "errand",
    "family",
    "finding",
    "just",
    "seeded",
    "states",
    "states_weekday",
]
