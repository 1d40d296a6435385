import itertools
import operator
import threading

import pytest

from lexiko.base.jobs import CALLS_IN_FLIGHT, open_workers


def test_results_come_in_order_whichever_call_ends_first():
    second_done = threading.Event()

    def work(shared, number):
        if number == 0:
            assert second_done.wait(10)
        second_done.set()
        return shared + number

    with open_workers(2) as workers:
        assert workers.count == 2
        assert list(workers.map(work, 100, range(50))) == list(range(100, 150))


def test_endless_arguments_are_taken_only_as_needed():
    arguments = itertools.count()
    with open_workers(3) as workers:
        results = workers.map(operator.mul, 2, arguments)
        assert list(itertools.islice(results, 5)) == [0, 2, 4, 6, 8]
    assert next(arguments) <= 5 + 3 * CALLS_IN_FLIGHT


def test_calls_that_have_not_begun_are_dropped_when_the_consumer_stops():
    begun, go_on = [], threading.Event()

    def work(shared, number):
        begun.append(number)
        return number and go_on.wait(10)

    with open_workers(1) as workers:
        results = workers.map(work, None, itertools.count())
        next(results)
        results.close()
        go_on.set()
        assert list(workers.map(operator.add, 1, [1])) == [2]
    assert begun in ([0], [0, 1])


def test_the_error_of_a_call_reaches_the_consumer():
    with open_workers(2) as workers, pytest.raises(ZeroDivisionError):
        list(workers.map(operator.truediv, 1, [2, 1, 0, 3]))
