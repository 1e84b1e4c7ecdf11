// The studio: the stored lineages, with the chosen version kept in the address.

import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Heading } from "../generated/types/studio/Heading.ts";
import { useStored } from "./api.ts";
import { Lineage } from "./lineage.tsx";

function useAddress(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return hash.slice(1).split("/");
}

function Welcome({ isStatic }: { isStatic: boolean }) {
  return (
    <section class="card welcome">
      <h2>{isStatic ? "The studio needs Oddforge on your machine" : "No lineages yet"}</h2>
      <p>
        {isStatic && "This copy of the site has no server, so it has no games to show. "}
        Oddforge starts from a simple game, invents mechanics for it, and keeps those that bots show
        to give the player a decision. It needs no model and no key. In a terminal, run:
      </p>
      <pre>oddforge evolve "flappy bird"</pre>
      <p>
        {isStatic
          ? "Then run "
          : "The lineage appears when you come back here. From source, write "}
        <code>{isStatic ? "oddforge" : "cargo run --release --"}</code>
        {isStatic ? " to open your own studio." : " in place of oddforge."}
      </p>
    </section>
  );
}

function Shelf({ lineages }: { lineages: Heading[] }) {
  const [id, number] = useAddress();
  const chosen = lineages.find((it) => it.id === id) ?? lineages[0];
  if (!chosen) return <Welcome isStatic={false} />;
  return (
    <div class="shelf">
      <nav aria-label="Lineages">
        {lineages.map((it) => (
          <a key={it.id} class="card" href={`#${it.id}`} aria-current={it === chosen}>
            <b>{it.title}</b>
            <span>{it.prompt ? `“${it.prompt}”` : "From a file"}</span>
            <small>
              {it.id} · {it.versions} {it.versions === 1 ? "version" : "versions"} · best{" "}
              {it.best_reward.toFixed(2)}
            </small>
          </a>
        ))}
      </nav>
      <Lineage key={chosen.id} heading={chosen} number={Number(number)} />
    </div>
  );
}

function Studio() {
  const loaded = useStored<Heading[] | null>("lineages");
  return (
    <>
      <header>
        <a href="../">Oddforge</a>
        <h1>CreativeGame studio</h1>
      </header>
      <main>
        {loaded && "fault" in loaded && <p role="alert">{loaded.fault}</p>}
        {loaded &&
          "value" in loaded &&
          (loaded.value ? <Shelf lineages={loaded.value} /> : <Welcome isStatic />)}
      </main>
    </>
  );
}

render(<Studio />, document.body);
