"""What tasks may use of the forms site. No page loads it."""

from mocksites.sites.forms.authoring.driver import FormsDriver
from mocksites.sites.forms.authoring.handles import Submission, amount, question, rule
from mocksites.sites.forms.authoring.patterns import asks
from mocksites.sites.forms.authoring.stage import FormsStage

__all__ = ["FormsDriver", "FormsStage", "Submission", "amount", "asks", "question", "rule"]
