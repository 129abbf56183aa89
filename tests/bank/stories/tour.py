"""A morning's odd jobs, which use the steps and checks that no shipped family does."""

from datetime import date

from mocksites.tasks import Desk, Story, family


@family(sites=["bank", "mail"], split="train")
def tour(story: Story) -> None:
    bank, account, day = story.bank, story.bank.operating, date(2026, 3, 18)
    premium, check = bank.upcoming(account)[0], bank.has_paid_check("Ada Vale", 5000, date(2026, 2, 20))
    later = story.when(bank.on_paying(type="external"))
    later.bank.posts(account, -2500, "Wire fee")
    story.ask("Do the odd jobs.")
    story.expect("Sent money out", bank.transferred(account, None, 7500))
    story.expect("Changed the premium", bank.changed(premium, amount=99.5, next_date=str(day)))
    story.expect(
        "Set up the card's payments", bank.scheduled(bank.company_card, 2000, account, day, frequency="weekly")
    )
    story.expect("Froze the debit card", bank.froze(account)).fails_if("Errs", bank.freezing(bank.checking))
    story.expect("Looked at the check", bank.opened(check))
    story.allow(bank.records("scheduled_transfers", {"cents": 100}, op="created", max=1))

    @story.solution()
    def solve(desk: Desk) -> None:
        assert desk.bank.send_out(account, "Ada Vale", "021000055", "12345678", 7500)
        assert "-$25.00" in desk.bank.search(None, "wire", category="Other", most=2500)[0]
        desk.bank.change(premium, 9950, day)
        desk.bank.pay(bank.company_card, 2000, account, day=day, frequency="weekly")
        desk.bank.transfer(account, bank.reserve, 100, day=day)
        desk.bank.freeze(account)
        desk.bank.open(check)
        assert "locked until" in desk.bank.open(bank.certificate)
