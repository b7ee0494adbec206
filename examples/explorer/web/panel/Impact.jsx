import { backend, model } from "../data/store.js";
import { figure, Section } from "../ui/parts.jsx";
import { useAnswer } from "./answer.js";

export function Impact({ node }) {
  const { value, error } = useAnswer((subject) => backend.impact(subject, model.value), node);
  const show = (field) => (value ? `${figure(value[field])}${value.cut ? "+" : ""}` : "…");
  const doubt = value?.possible > 0 && <small>{show("possible")} only by possible edges</small>;
  return (
    <Section title="Impact" aside={doubt}>
      {error ? (
        <p class="muted">{error}</p>
      ) : (
        <Figures
          of={{ "in production": show("production"), "in tests": show("tests"), files: show("files") }}
        />
      )}
    </Section>
  );
}

export const Figures = ({ of }) => (
  <div class="figures">
    {Object.entries(of).map(([label, text]) => (
      <p>
        <b>{text}</b> {label}
      </p>
    ))}
  </div>
);
