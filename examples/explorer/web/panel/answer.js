import { useEffect, useState } from "preact/hooks";

/** The backend's answer about a node, as `{ value }` or `{ error }`. A new model has new nodes, so it asks again. */
export function useAnswer(ask, node) {
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    let wanted = true;
    ask(node).then(
      (value) => wanted && setAnswer({ value }),
      (error) => wanted && setAnswer({ error: error.message }),
    );
    return () => (wanted = false);
  }, [node]);
  return answer;
}
