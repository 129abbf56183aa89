"""The CRM's tables. Those that OSWorld has are not checked in a given state, since it never checks them."""

from mocksites.kit import Single, Table
from mocksites.sites.crm import records

_STAMPS = ("modifiedDate", "closedDate")

LEADS = Table("leads", record=records.Lead, checked=False, key="leadId", harmless=_STAMPS)
ACCOUNTS = Table("accounts", record=records.Account, checked=False, key="accountId", harmless=_STAMPS)
CONTACTS = Table("contacts", record=records.Contact, checked=False, key="contactId", harmless=_STAMPS)
OPPORTUNITIES = Table("opportunities", record=records.Opportunity, checked=False, key="opportunityId", harmless=_STAMPS)
CASES = Table("cases", record=records.Case, checked=False, key="caseId", harmless=_STAMPS)
ACTIVITIES = Table("activities", record=records.Activity, checked=False, key="activityId")
POSTS = Table(
    "chatterPosts", record=records.Post, checked=False, key="postId", harmless=("likes", "likeCount", "commentCount")
)
FILES = Table("files", record=records.File, checked=False, key="fileId")
DASHBOARDS = Table("dashboards", record=records.Dashboard, checked=False, key="dashboardId")
USER = Single("user", record=records.User, checked=False)
USERS = Table("users", record=records.User, checked=False, key="userId")
FOLLOWING = Table("following", record=records.Followed, checked=False, key="userId", bare_keys=True, harmless=True)

REPORTS = Table("reports", record=records.Report, key="reportId")
VIEWS = Table("listViews", record=records.ListView, key="viewId", harmless={"created": True})
HISTORY = Table("fieldHistory", record=records.FieldChange, key="changeId", harmless=True)
IMPORTS = Table("imports", record=records.Import, key="importId", harmless=True)
