// Edits the world's calendar, or replaces it.

import { Dices, Download, Earth, FolderInput } from "lucide";
import { useState } from "preact/hooks";
import { Button, FileButton } from "../../ui/icon.tsx";
import { confirmed, Dialog, showDialog } from "../components/dialog.tsx";
import { download } from "../download.ts";
import { ask } from "../engine/client.ts";
import type { Calendar, CalendarPreset, Row, Today } from "../engine/types.ts";
import { attempt, errorMessage } from "../notices.ts";
import { announceEdit, edit, overview } from "../session.ts";
import { type Phrase, say } from "../words.ts";
import { Count, type Options, Pick, Rows, Words } from "./fields.tsx";

type CalendarDate = Today["date"];

const MAX_KINGDOMS = 500;
const MAX_FILE_BYTES = 4 << 20;
const WEATHERS = {
  primavera: "spring",
  verão: "summer",
  outono: "autumn",
  inverno: "winter",
} as const;

interface FormProps {
  first: Calendar;
  firstToday: CalendarDate;
  kingdoms: Row[];
  close(): void;
}

function CalendarForm({ first, firstToday, kingdoms, close }: FormProps) {
  const [calendar, setCalendar] = useState(first);
  const [today, setToday] = useState(firstToday);
  const [invented, setInvented] = useState(1);
  const [fault, setFault] = useState("");
  const change = (changes: Partial<Calendar>) => setCalendar({ ...calendar, ...changes });
  const daysOf = (month: number): [number, number] => [1, calendar.meses[month - 1]?.dias || 1];
  const month = (value: number, onMonth: (month: number) => void, label: Phrase = "month") => (
    <Pick
      label={label}
      value={String(value)}
      options={calendar.meses.map(({ nome }, index) => [index + 1, `${index + 1}. ${nome}`])}
      onValue={(value) => onMonth(Number(value))}
    />
  );

  /** What fell in a month that is removed moves to the one before it. */
  function setMonths(meses: Calendar["meses"], removed = Number.POSITIVE_INFINITY) {
    const moved = <Dated extends { mes: number }>(dated: Dated) =>
      dated.mes >= removed ? { ...dated, mes: Math.max(1, dated.mes - 1) } : dated;
    change({ meses, estacoes: calendar.estacoes.map(moved), festas: calendar.festas.map(moved) });
    setToday(moved(today));
  }

  async function startFrom(preset: CalendarPreset) {
    const other = await ask("calendar", preset);
    setCalendar(other);
    setToday(other.inicio);
    setInvented(invented + 1);
  }

  async function save(read: () => Promise<Calendar>, today: CalendarDate | null) {
    try {
      await edit({ op: "almanac", change: { calendar: { calendar: await read(), today } } });
      close();
      announceEdit(say("calendarSaved"));
    } catch (error) {
      setFault(errorMessage(error));
    }
  }

  async function readFile(file: File): Promise<Calendar> {
    if (file.size > MAX_FILE_BYTES) throw new Error(say("notACalendar"));
    const text = await ask("decode", new Uint8Array(await file.arrayBuffer()));
    try {
      const read = JSON.parse(text);
      if ((read.calendar ?? read).meses) return read.calendar ?? read;
    } catch {}
    throw new Error(say("notACalendar"));
  }

  async function dismiss() {
    const isUntouched = calendar === first && today === firstToday;
    const label = say("dropCalendarChanges");
    if (isUntouched || (await confirmed(label, null, label))) close();
  }

  return (
    <Dialog title={say("editCalendar")} kind="wide" onDismiss={dismiss}>
      <form
        class="calendar-form"
        onSubmit={(event) => {
          event.preventDefault();
          save(async () => calendar, today);
        }}
      >
        <fieldset>
          <legend>{say("todayIs")}</legend>
          <div class="entry">
            <Count
              label="day"
              value={today.dia}
              range={daysOf(today.mes)}
              onValue={(dia) => setToday({ ...today, dia })}
            />
            {month(today.mes, (mes) => setToday({ ...today, mes }))}
            <Count
              label="year"
              value={today.ano}
              range={[-1e8, 1e8]}
              onValue={(ano) => setToday({ ...today, ano })}
            />
            <Words label="era" value={calendar.era} optional onValue={(era) => change({ era })} />
          </div>
        </fieldset>
        <div class="tools">
          <Button
            icon={Dices}
            label={say("inventCalendar")}
            repeats
            onClick={() => attempt(() => startFrom({ invented }))}
          />
          <Button
            icon={Earth}
            label={say("earthCalendar")}
            onClick={() => attempt(() => startFrom("earth"))}
          />
          <FileButton
            icon={FolderInput}
            label={say("calendarFromFile")}
            accept=".json"
            onFile={(file) => save(() => readFile(file), null)}
          />
          <Button
            icon={Download}
            label={say("calendarToFile")}
            onClick={() => download("calendar.json", JSON.stringify(first, null, 2))}
          />
        </div>
        <Rows
          title="months"
          addLabel="addMonth"
          items={calendar.meses}
          blank={{ nome: "", dias: 30, apelido: "" }}
          onItems={setMonths}
        >
          {({ nome, dias, apelido }, set) => (
            <>
              <Words label="rowName" value={nome} onValue={(nome) => set({ nome })} />
              <Count
                label="days"
                value={dias}
                range={[1, 1000]}
                onValue={(dias) => set({ dias })}
              />
              <Words
                label="byname"
                value={apelido}
                optional
                onValue={(apelido) => set({ apelido })}
              />
            </>
          )}
        </Rows>
        <Rows<Calendar["estacoes"][number]>
          title="seasons"
          addLabel="addSeason"
          items={calendar.estacoes}
          blank={{ nome: "", mes: 1, clima: "primavera" }}
          onItems={(estacoes) => change({ estacoes })}
        >
          {({ nome, mes, clima }, set) => (
            <>
              <Words label="rowName" value={nome} onValue={(nome) => set({ nome })} />
              {month(mes, (mes) => set({ mes }), "beginsIn")}
              <Pick
                label="weatherOf"
                value={clima}
                options={Object.entries(WEATHERS).map(([kind, phrase]) => [kind, say(phrase)])}
                onValue={(kind) => set({ clima: kind as keyof typeof WEATHERS })}
              />
            </>
          )}
        </Rows>
        <Rows
          title="moons"
          addLabel="addMoon"
          items={calendar.luas}
          blank={{ nome: "", dias: 29, idade: 0 }}
          onItems={(luas) => change({ luas })}
        >
          {({ nome, dias, idade }, set) => (
            <>
              <Words label="rowName" value={nome} onValue={(nome) => set({ nome })} />
              <Count
                label="moonDays"
                value={dias}
                range={[2, 1e6]}
                onValue={(dias) => set({ dias })}
              />
              <Count
                label="moonAge"
                value={idade}
                range={[0, 1e6]}
                onValue={(idade) => set({ idade })}
              />
            </>
          )}
        </Rows>
        <Rows<Calendar["festas"][number]>
          title="feasts"
          addLabel="addFeast"
          items={calendar.festas}
          blank={{ nome: "", mes: 1, dia: 1, costume: "", reino_id: null }}
          onItems={(festas) => change({ festas })}
        >
          {({ nome, mes, dia, costume, reino_id }, set) => (
            <>
              <Words label="rowName" value={nome} onValue={(nome) => set({ nome })} />
              <Count label="day" value={dia} range={daysOf(mes)} onValue={(dia) => set({ dia })} />
              {month(mes, (mes) => set({ mes }))}
              <Pick
                label="keptIn"
                value={reino_id ?? ""}
                options={[
                  ["", say("everywhere")],
                  ...kingdoms.map(({ id, title }): Options[number] => [id, title]),
                ]}
                onValue={(id) => set({ reino_id: id || null })}
              />
              <Words
                label="feastCustom"
                value={costume}
                optional
                onValue={(costume) => set({ costume })}
              />
            </>
          )}
        </Rows>
        <footer>
          {fault && (
            <p role="alert" class="fault">
              {fault}
            </p>
          )}
          <Button label={say("cancel")} kind="quiet" onClick={close} />
          <button type="submit" class="button primary">
            {say("save")}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

export function editCalendar(): Promise<void> {
  return attempt(async () => {
    const calendar = await ask("calendar", null);
    const { rows } = await ask("search", { lists: ["reinos"], take: MAX_KINGDOMS });
    const today = overview.value?.today.date ?? calendar.inicio;
    await showDialog((close) => (
      <CalendarForm first={calendar} firstToday={today} kingdoms={rows} close={() => close()} />
    ));
  });
}
