"""Every way in which the CRM changes. Pages, events and evaluators all call these."""
