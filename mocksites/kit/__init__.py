"""What a site is built from."""

from mocksites.kit.accounts import Account, Accounts, Roles
from mocksites.kit.announcements import post_to_channel
from mocksites.kit.answering import attempt, go, go_back, or_show, refused
from mocksites.kit.attachments import Attachment
from mocksites.kit.columns import Column, as_csv, as_xlsx
from mocksites.kit.downloads import download
from mocksites.kit.filters import Facet, Filter, at_least, at_most
from mocksites.kit.formats import Formats
from mocksites.kit.forms import Form, read_field, ticked
from mocksites.kit.given import list_of, moment_of, record_of, text_of
from mocksites.kit.invitations import answer_invitation, report_invitation, send_invitation
from mocksites.kit.letters import Correspondent, send_letter
from mocksites.kit.links import cookieless_url, local_url, resolve_links, sandbox_url, site_link, url_with
from mocksites.kit.listings import Listing, Sort
from mocksites.kit.markup import clean_html
from mocksites.kit.paging import Paged, paginate
from mocksites.kit.payments import Declined, charge_card, pay_into_account, refund_card
from mocksites.kit.pictures import icon
from mocksites.kit.previews import draw_page, file_kind, preview
from mocksites.kit.serving import (
    act,
    act_as,
    act_on_json,
    current_world,
    is_evaluator,
    is_refresh,
    save_upload,
    served_as,
    stage_blob,
    toast,
    world_id,
)
from mocksites.kit.site import Hosting, OwnStorage, Site, StateApi
from mocksites.kit.spreadsheets import Spreadsheet, read_table
from mocksites.world.actions import Action, action
from mocksites.world.clock import SEED_TIME, format_time, parse_duration, parse_time
from mocksites.world.courtesies import Act, Correction, Courtesy, Work
from mocksites.world.datafiles import read_data, read_data_file
from mocksites.world.errors import Invalid, Misfit, OverLimit, Refusal, join_path, unknown
from mocksites.world.field_types import (
    Day,
    Email,
    Line,
    Money,
    Password,
    Phone,
    Text,
    TimeOfDay,
    Upload,
    Url,
    asking,
    between,
    check_fields,
    is_email,
    longest,
    matching,
    one_of,
    optional,
)
from mocksites.world.file_contents import Unreadable, decode_text, read_sheets, read_text
from mocksites.world.handles import Reader, Writer, media_type
from mocksites.world.journal import Change
from mocksites.world.matchers import check_pattern, matches
from mocksites.world.record_types import Unchecked, about, checked_by
from mocksites.world.regexes import compile_regex
from mocksites.world.rows import Rows, WritableRows
from mocksites.world.sites import Adopted, Derived, Seeded
from mocksites.world.tables import Single, Table
from mocksites.world.values import Record, convert, digest

__all__ = [
    "SEED_TIME",
    "Account",
    "Accounts",
    "Act",
    "Action",
    "Adopted",
    "Attachment",
    "Change",
    "Column",
    "Correction",
    "Correspondent",
    "Courtesy",
    "Day",
    "Declined",
    "Derived",
    "Email",
    "Facet",
    "Filter",
    "Form",
    "Formats",
    "Hosting",
    "Invalid",
    "Line",
    "Listing",
    "Misfit",
    "Money",
    "OverLimit",
    "OwnStorage",
    "Paged",
    "Password",
    "Phone",
    "Reader",
    "Record",
    "Refusal",
    "Roles",
    "Rows",
    "Seeded",
    "Single",
    "Site",
    "Sort",
    "Spreadsheet",
    "StateApi",
    "Table",
    "Text",
    "TimeOfDay",
    "Unchecked",
    "Unreadable",
    "Upload",
    "Url",
    "Work",
    "WritableRows",
    "Writer",
    "about",
    "act",
    "act_as",
    "act_on_json",
    "action",
    "answer_invitation",
    "as_csv",
    "as_xlsx",
    "asking",
    "at_least",
    "at_most",
    "attempt",
    "between",
    "charge_card",
    "check_fields",
    "check_pattern",
    "checked_by",
    "clean_html",
    "compile_regex",
    "convert",
    "cookieless_url",
    "current_world",
    "decode_text",
    "digest",
    "download",
    "draw_page",
    "file_kind",
    "format_time",
    "go",
    "go_back",
    "icon",
    "is_email",
    "is_evaluator",
    "is_refresh",
    "join_path",
    "list_of",
    "local_url",
    "longest",
    "matches",
    "matching",
    "media_type",
    "moment_of",
    "one_of",
    "optional",
    "or_show",
    "paginate",
    "parse_duration",
    "parse_time",
    "pay_into_account",
    "post_to_channel",
    "preview",
    "read_data",
    "read_data_file",
    "read_field",
    "read_sheets",
    "read_table",
    "read_text",
    "record_of",
    "refund_card",
    "refused",
    "report_invitation",
    "resolve_links",
    "sandbox_url",
    "save_upload",
    "send_invitation",
    "send_letter",
    "served_as",
    "site_link",
    "stage_blob",
    "text_of",
    "ticked",
    "toast",
    "unknown",
    "url_with",
    "world_id",
]
