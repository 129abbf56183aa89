"""What tasks may use of the CRM. No page loads it."""

from mocksites.sites.crm.authoring.driver import CrmDriver
from mocksites.sites.crm.authoring.handles import Entry, Shown
from mocksites.sites.crm.authoring.pictures import region_map, whiteboard
from mocksites.sites.crm.authoring.stage import CrmStage
from mocksites.sites.crm.wording import OPEN_STAGES

__all__ = ["OPEN_STAGES", "CrmDriver", "CrmStage", "Entry", "Shown", "region_map", "whiteboard"]
