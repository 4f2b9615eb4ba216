"""How cycles are charged to functions and addresses."""


def function(name, body):
    return f".option norvc\nfunction {name}\n{body}\nend_function {name}\n"


def paths(run):
    def path(node):
        return (
            node.function
            if node.parent is None
            else f"{path(run.tree[node.parent])}>{node.function}"
        )

    return {path(node): (node.calls, node.self_cycles, node.total_cycles) for node in run.tree}


LEAF = function("leaf", "nop\nnop\nnop\nret")  # 5 cycles


def test_a_function_is_a_node_for_each_caller(execute):
    run = execute(
        ".option norvc\nmv t1, ra\njal leaf\njal leaf\njal middle\njr t1",
        LEAF + function("middle", "mv t2, ra\njal leaf\njr t2"),
    )
    assert paths(run) == {
        "subject": (1, 9, 29),
        "subject>leaf": (2, 10, 10),
        "subject>middle": (1, 5, 10),
        "subject>middle>leaf": (1, 5, 5),
    }


def test_a_tail_call_is_a_child_and_returns_for_both(execute):
    run = execute(
        ".option norvc\nmv t1, ra\njal middle\nnop\nmv ra, t1\nj leaf",
        LEAF + function("middle", "nop\nj leaf"),
    )
    assert paths(run) == {
        "subject": (1, 7, 20),
        "subject>middle": (1, 3, 8),
        "subject>middle>leaf": (1, 5, 5),
        "subject>leaf": (1, 5, 5),
    }


def test_a_routine_may_link_through_t0_or_be_called_through_a_register(execute):
    run = execute(
        "mv t1, ra\njal t0, millicode\nla a2, leaf\njalr a2\njr t1",
        LEAF + function("millicode", "lw a2, 0(sp)\njr t0"),
    )
    assert paths(run)["subject>millicode"] == (1, 4, 4)
    assert paths(run)["subject>leaf"] == (1, 5, 5)
    assert [node.counters.get("loads") for node in run.tree] == [None, 1, None]


def test_a_loop_across_two_functions_does_not_deepen_the_tree(execute):
    run = execute(
        ".option norvc\nli a2, 100\nagain: j other\ndone: ret",
        function("other", "addi a2, a2, -1\nbeqz a2, 1f\nj again\n1: j done"),
    )
    assert paths(run) == {"subject": (1, 203, 803), "subject>other": (100, 600, 600)}


def test_each_address_has_its_cycles_and_executions(execute):
    run = execute(".option norvc\nli a2, 7\n1: mul a3, a3, a3\naddi a2, a2, -1\nbnez a2, 1b\nret")
    entry = run.firmware.image.address_of("subject")
    costs = {address - entry: (cycles, count) for address, cycles, count in run.report.addresses}
    # A branch's third cycle is the wait for the next instruction, and counts towards that one.
    assert costs == {0: (1, 1), 4: (7 * 3 + 6, 7), 8: (7, 7), 12: (7 * 2, 7), 16: (2 + 1, 1)}
    assert sum(cycles for cycles, _ in costs.values()) == run.cycles
