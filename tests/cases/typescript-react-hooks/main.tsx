import React, { createContext, useCallback, useContext, useRef } from "react";

class Session {
  close(): void {}
}

class Dialog {
  close(): void {}
}

const SessionContext = createContext<Session | null>(null);

function List(props: { render: (dialog: Dialog) => unknown; onDone: () => void }) {
  props.onDone(); // possible: main.tsx::Page.leave
  return null;
}

export function Page() {
  const session = useContext(SessionContext);
  const dialog = useRef<Dialog>(null);
  const [spare] = React.useState(() => new Dialog());
  const leave = useCallback(() => session?.close(), []); // calls: main.tsx::Session.close; never: main.tsx::Dialog.close
  leave(); // calls: main.tsx::Page.leave
  dialog.current.close(); // calls: main.tsx::Dialog.close
  spare.close(); // calls: main.tsx::Dialog.close
  return <List onDone={leave} render={(each) => each.close()} />; // references: main.tsx::Page.leave; calls: main.tsx::List; calls: main.tsx::Dialog.close
}
