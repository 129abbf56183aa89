def test_the_task_is_certified_and_takes_sixty_steps(family, certificate_of):
    certificate = certificate_of(family)
    assert not certificate.problems, "\n".join(certificate.problems)
    assert certificate.steps >= 60


def test_the_task_spans_sites_and_has_fifteen_weighted_checks(family):
    task = family.build(0)
    assert len(task.sites) in (3, 4)
    assert [tab["site"] for tab in task.scenario["start"]] == task.sites
    weights = [check["weight"] for check in task.expect if not check.get("required")]
    assert len(weights) >= 15
    assert len(set(weights)) > 1


def test_another_variant_expects_something_else(family):
    assert family.build(1).expect != family.build(0).expect
