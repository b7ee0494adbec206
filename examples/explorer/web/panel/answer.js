import { useEffect, useState } from "preact/hooks";
import { edits, model } from "../data/store.js";

/** The backend's answer about a subject, as `{ value }` or `{ error }`. It asks again after each edit. */
export function useAnswer(ask, subject) {
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    let wanted = true;
    ask(subject, model.value).then(
      (value) => wanted && setAnswer({ value }),
      (error) => wanted && setAnswer({ error: error.message }),
    );
    return () => (wanted = false);
  }, [subject, edits.value]);
  return answer;
}
