import {
  ActionIcon,
  Anchor,
  Container,
  Group,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { usePrefetchQuery } from "@tanstack/react-query";
import { Moon, Sun } from "lucide-react";
import { type MouseEvent, Suspense } from "react";
import { Link, type Location, NavLink, Outlet, ScrollRestoration } from "react-router";

import { catalogQuery } from "../api/queries";
import { Guarded, TokenButton } from "../features/access/Access";
import { Loading } from "../shared/ui/States";
import { BuildNotice } from "./BuildNotice";
import { ConnectionNotice } from "./ConnectionNotice";
import logo from "./logo.svg";

const WIDTH = 1320;

/** The router has one key, `default`, for all pages that are opened by their address. */
const scrollKey = ({ key, pathname }: Location) => (key === "default" ? pathname : key);

/** Leaves the address alone, since the builder keeps pasted bytes in its fragment. */
function skipToMain(click: MouseEvent) {
  click.preventDefault();
  document.getElementById("main")!.focus();
}

export function Shell() {
  usePrefetchQuery(catalogQuery);
  return (
    <>
      <a className="skip-link" href="#main" onClick={skipToMain}>
        Skip to the content
      </a>
      <header className="masthead">
        <Container size={WIDTH} py={10}>
          <Group gap={8}>
            <Anchor component={Link} to="/" c="inherit" fw={700} fz="lg" underline="never" mr="md">
              <Group gap={8}>
                <img src={logo} width={26} height={26} alt="" />
                ISEbench
              </Group>
            </Anchor>
            <Group component="nav" aria-label="Main" gap={2}>
              <NavLink to="/advise">Advise</NavLink>
              <NavLink to="/new">Compare</NavLink>
              <NavLink to="/play">Playground</NavLink>
              <NavLink to="/studies">Studies</NavLink>
              <NavLink to="/explore">Explore</NavLink>
              <NavLink to="/catalog">Catalog</NavLink>
              <NavLink to="/method">Method</NavLink>
              <a href="/docs">API</a>
            </Group>
            <Group gap={8} ml="auto">
              <TokenButton />
              <SchemeSwitch />
            </Group>
          </Group>
        </Container>
      </header>
      <ConnectionNotice />
      <Container component="main" id="main" tabIndex={-1} size={WIDTH} pt="lg" pb={64}>
        <BuildNotice />
        <Suspense fallback={<Loading />}>
          <Guarded>
            <Outlet />
          </Guarded>
        </Suspense>
      </Container>
      <ScrollRestoration getKey={scrollKey} />
    </>
  );
}

function SchemeSwitch() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  return (
    <ActionIcon
      variant="default"
      size="lg"
      aria-label={`Switch to the ${other} theme`}
      onClick={() => setColorScheme(other)}
    >
      {other === "dark" ? <Moon size={17} /> : <Sun size={17} />}
    </ActionIcon>
  );
}
