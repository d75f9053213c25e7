"""Scalable ISPL models, each with formulas that MCMAS can read too."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise


def format_block(name: str, lines: Iterable[str], colon: str = "") -> str:
    body = "".join(f"  {line};\n" for line in lines)
    return f"{name}{colon}\n{body}end {name}\n" if body else ""


@dataclass
class Agent:
    name: str
    variables: list[str]
    protocol: dict[str, list[str]]
    evolution: list[str]
    public: list[str] = field(default_factory=list)
    observed: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        actions = dict.fromkeys(action for enabled in self.protocol.values() for action in enabled)
        lines = (f"{guard} : {{{', '.join(enabled)}}}" for guard, enabled in self.protocol.items())
        return (f"Agent {self.name}\n{format_block('Obsvars', self.public, ':')}"
                + (f"Lobsvars = {{{', '.join(self.observed)}}};\n" if self.observed else "")
                + format_block("Vars", self.variables, ":")
                + f"Actions = {{{', '.join(actions)}}};\n"
                + format_block("Protocol", lines, ":")
                + format_block("Evolution", self.evolution, ":") + "end Agent\n")


def format_model(agents: list[Agent], atoms: list[str], initial: list[str], formulas: list[str],
                 groups: Iterable[str] = (), fairness: Iterable[str] = (),
                 semantics: str = "SA") -> str:
    return (f"Semantics = {semantics};\n" + "".join(map(str, agents))
            + format_block("Evaluation", atoms)
            + format_block("InitStates", [" and ".join(initial)]) + format_block("Groups", groups)
            + format_block("Fairness", fairness) + format_block("Formulae", formulas))


def build_philosophers(n: int) -> str:
    """A scheduler lets one move at a time, and each takes the left fork first."""
    indices = range(n)
    environment = Agent(
        "Environment", [f"fork{i} : boolean" for i in indices],
        {"Other": [f"go{i}" for i in indices]},
        [f"fork{i} = {value} if (Action = go{i} and P{i}.Action = {own}) or "
         f"(Action = go{(i - 1) % n} and P{(i - 1) % n}.Action = {other})" for i in indices
         for value, own, other in (("true", "left", "right"), ("false", "drop", "drop"))])
    agents = [Agent(
        f"P{i}", ["at : {thinking, holding, eating}"],
        {f"at = thinking and Environment.fork{i} = false": ["left", "wait"],
         f"at = holding and Environment.fork{(i + 1) % n} = false": ["right"],
         "at = eating": ["drop"], "Other": ["wait"]},
        [f"at = {at} if Action = {action} and Environment.Action = go{i}"
         for at, action in (("holding", "left"), ("eating", "right"), ("thinking", "drop"))],
        observed=[f"fork{i}", f"fork{(i + 1) % n}"]) for i in indices]
    return format_model(
        [environment, *agents], [f"eats{i} if P{i}.at = eating" for i in range(3)],
        [f"Environment.fork{i} = false and P{i}.at = thinking" for i in indices],
        ["AG(eats1 -> K(P1, !eats0 and !eats2))", "AG EF eats0", "<pair>F eats1"],
        ["pair = {Environment, P1}"])


def build_pursuit(n: int) -> str:
    """Two guards and a thief move at the same time on a grid of n by n."""
    names = ("G0", "G1", "Thief")
    steps = (("east", "x", "+ 1", f"< {n - 1}"), ("west", "x", "- 1", "> 0"),
             ("north", "y", "+ 1", f"< {n - 1}"), ("south", "y", "- 1", "> 0"))
    agents = [Agent(
        name, [f"{axis} : 0 .. {n - 1}" for axis in "xy"],
        {"x >= 0": ["stay"], **{f"{axis} {guard}": [action] for action, axis, _, guard in steps}},
        [f"{axis} = {axis} {change} if Action = {action}" for action, axis, change, _ in steps])
        for name in names]
    near = " or ".join("(" + " and ".join(
        f"{guard}.{axis} <= Thief.{axis} + 1 and Thief.{axis} <= {guard}.{axis} + 1"
        for axis in "xy") + ")" for guard in names[:2])
    return format_model(
        agents, [f"caught if {near}", "home if G0.x = 0 and G0.y = 0"],
        ["G0.x = 0 and G0.y = 0 and G1.x = 0", f"G1.y = {n - 1}",
         f"Thief.x = {n - 1} and Thief.y = {n // 2}"],
        ["<guards>F caught", "<thief>G !caught"], ["guards = {G0, G1}", "thief = {Thief}"])


def build_arbiter(n: int, formulas: Iterable[str] = ()) -> str:
    """Clients request at any time and hold a grant arbitrarily long. Grants are exclusive."""
    clients = range(n)
    free = " and ".join(f"grant{i} = false" for i in clients)
    environment = Agent(
        "Environment", [], {free: ["rest", *(f"give{i}" for i in clients)], "Other": ["rest"]},
        [f"grant{i} = {value} if {guard}" for i in clients for value, guard in (
            ("true", f"Action = give{i} and C{i}.Action = insist"),
            ("false", f"C{i}.Action = leave"))],
        public=[f"grant{i} : boolean" for i in clients])
    agents = [Agent(
        f"C{i}", ["asks : boolean"],
        {"asks = false": ["rest", "ask"],
         f"asks = true and Environment.grant{i} = false": ["insist"], "Other": ["rest", "leave"]},
        ["asks = true if Action = ask", "asks = false if Action = leave"]) for i in clients]
    return format_model(
        [environment, *agents],
        [atom for i in clients
         for atom in (f"r{i} if C{i}.asks = true", f"g{i} if Environment.grant{i} = true")],
        [f"Environment.grant{i} = false and C{i}.asks = false" for i in clients],
        list(formulas))


def build_caches(n: int) -> str:
    """MSI on a snooping bus: a request, then a flush of the dirty copy, then the transfer."""
    cores, bits = range(n), (0, 1)

    def format_any_action(action: str) -> str:
        return " or ".join(f"C{i}.Action = {action}" for i in cores)

    environment = Agent(
        "Environment", ["latest : 0 .. 1"],
        {"phase = free": [f"go{i}" for i in cores], "Other": ["carry"]},
        [*(f"owner = {i} if Action = go{i}" for i in cores),
         *(f"phase = {after} if phase = {before}" for before, after in pairwise(
             ("free", "request", "snoop", "transfer", "free"))),
         f"storing = true if {format_any_action('store')}", "storing = false if phase = transfer",
         *(f"{cell} = {bit} if {format_any_action(f'{action}{bit}')}" for bit in bits
           for cell, action in (("latest", "write"), ("memory", "flush")))],
        public=["phase : {free, request, snoop, transfer}", f"owner : 0 .. {n - 1}",
                "storing : boolean", "memory : 0 .. 1"])
    agents = [Agent(
        f"C{i}", ["line : {invalid, shared, dirty}", "data : 0 .. 1"],
        {f"{turn} = request": ["load", "store"],
         f"{turn} = transfer and Environment.storing = true": ["write0", "write1"],
         f"{turn} = transfer and Environment.storing = false": ["read"],
         **{f"Environment.phase = snoop and line = dirty and data = {bit}": [f"flush{bit}"]
            for bit in bits}, "Other": ["wait"]},
        ["line = shared if Action = read or Action = flush0 or Action = flush1",
         "line = dirty if Action = write0 or Action = write1",
         "line = invalid if Action = wait and Environment.phase = transfer and "
         "Environment.storing = true", "data = Environment.memory if Action = read",
         *(f"data = {bit} if Action = write{bit}" for bit in bits)])
        for i in cores for turn in [f"Environment.owner = {i} and Environment.phase"]]
    return format_model(
        [environment, *agents],
        ["owns if C0.line = dirty", "fresh if C0.line = invalid or C0.data = Environment.latest",
         "alone if " + " and ".join(f"C{i}.line = invalid" for i in cores[1:])],
        ["Environment.phase = free and Environment.owner = 0 and Environment.storing = false",
         "Environment.memory = 0 and Environment.latest = 0",
         *(f"C{i}.line = invalid and C{i}.data = 0" for i in cores)],
        ["AG fresh", "AG(owns -> K(C0, alone))", "AG <pair>F owns", "!<core>F owns"],
        ["pair = {Environment, C0}", "core = {C0}"])


def build_coercion(n: int) -> str:
    """Voters vote in turn, and may then show a receipt to a coercer, who also sees the result."""
    voters, choices = range(n), ("yes", "no")
    environment = Agent(
        "Environment", [f"tally : 0 .. {n}"], {"Other": ["count"]},
        [f"turn = turn + 1 if turn <= {n}", f"result = tally if turn = {n}",
         "tally = tally + 1 if " + " or ".join(f"V{i}.Action = cast_yes" for i in voters)],
        public=[f"turn : 0 .. {n + 1}", f"result : 0 .. {n}"])
    agents = [Agent(
        f"V{i}", ["vote : {blank, yes, no}"],
        {f"Environment.turn = {i}": [f"cast_{choice}" for choice in choices],
         **{f"Environment.turn = {i + 1} and vote = {choice}": [f"show_{choice}", "wait"]
            for choice in choices}, "Other": ["wait"]},
        [f"vote = {choice} if Action = cast_{choice}" for choice in choices]) for i in voters]
    coercer = Agent(
        "Coercer", [f"seen{i} : {{blank, yes, no}}" for i in voters], {"Other": ["watch"]},
        [f"seen{i} = {choice} if V{i}.Action = show_{choice}"
         for i in voters for choice in choices])
    return format_model(
        [environment, *agents, coercer],
        [f"passed if Environment.result > {n // 2}", "obeyed if V0.vote = yes",
         "hidden if V1.vote = no and Coercer.seen0 = blank and Coercer.seen1 = blank",
         "proved if Coercer.seen0 = yes"],
        ["Environment.turn = 0 and Environment.tally = 0 and Environment.result = 0",
         *(f"V{i}.vote = blank and Coercer.seen{i} = blank" for i in voters)],
        ["<most>F passed", "!<few>F passed", "AG(proved -> K(Coercer, obeyed))",
         "AG(hidden -> !K(Coercer, obeyed))"],
        [f"{name} = {{{', '.join(f'V{i}' for i in voters[:count])}}}"
         for name, count in (("most", n // 2 + 1), ("few", n // 2))])


def build_transfer(n: int) -> str:
    """A file of n bits goes over a slow link that may fail. Each is sent until it is confirmed."""
    parts, hops = range(1, n + 1), (1, 2, 3)
    link_up = "Environment.Action = carry"
    environment = Agent(
        "Environment",
        ["up : boolean", *(f"{slot}{hop} : 0 .. {maximum}" for hop in hops
                           for slot, maximum in (("part", n), ("bit", 1), ("ack", n)))],
        {"Other": ["carry", "drop"]},
        [f"up = true if {link_up}", f"up = false if !({link_up})",
         *(f"{slot}{hop} = {slot}{hop - 1} if true"
           for slot in ("part", "bit", "ack") for hop in hops[1:]),
         *(f"part1 = {i} if {link_up} and (Source.Action = send{i}_0 or Source.Action = send{i}_1)"
           for i in parts),
         *(f"bit1 = {bit} if " + " or ".join(f"Source.Action = send{i}_{bit}" for i in parts)
           for bit in (0, 1)),
         f"part1 = 0 if !({link_up})", f"ack1 = part3 if {link_up}", f"ack1 = 0 if !({link_up})"])
    source = Agent(
        "Source", [f"at : 1 .. {n}", *(f"data{i} : 0 .. 1" for i in parts),
                   *(f"sure{i} : boolean" for i in parts)],
        {f"at = {i} and data{i} = {bit}": [f"send{i}_{bit}"] for i in parts for bit in (0, 1)},
        [*(f"sure{i} = true if Environment.ack3 = {i}" for i in parts),
         *(f"at = {i % n + 1} if at = {i} and sure{i} = true" for i in parts)],
        observed=["ack3"])
    sink = Agent(
        "Sink", [f"copy{i} : 0 .. 2" for i in parts], {"Other": ["listen"]},
        [f"copy{i} = Environment.bit3 if Environment.part3 = {i}" for i in parts],
        observed=["part3", "bit3"])
    return format_model(
        [environment, source, sink],
        ["up if Environment.up = true", f"done if Source.sure{n} = true",
         f"right if Sink.copy{n} = Source.data{n}"],
        ["Source.at = 1", *(f"Environment.{slot}{hop} = 0" for slot in ("part", "ack")
                            for hop in hops),
         *(f"Source.sure{i} = false and Sink.copy{i} = 2" for i in parts)],
        ["AG(done -> right)", "LTL ((G F up) -> (F done))",
         "LTL ((G F (up and X(up and X(up and X(up and X up))))) -> (F done))"])
