def test_the_task_is_certified(family, certify):
    problems = certify(family)
    assert not problems, problems
