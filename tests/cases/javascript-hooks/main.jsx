import { Component } from "react";
import { Transform } from "node:stream";

export class Clock extends Component {
  componentDidMount() {} // possible: main.jsx::Clock.componentDidMount
  render() {} // possible: main.jsx::Clock.render
}

export class Upper extends Transform {
  _transform() {} // possible: main.jsx::Upper._transform
}

function save() {}
function Form({ onCancel }) {
  useMutation({ mutationFn: save }); // possible: main.jsx::save
  return <form onSubmit={save} onReset={onCancel} />; // possible: main.jsx::save
}
export const Connected = connect(null)(memo(Form)); // possible: main.jsx::Form
