import { Component } from "react";
import { Transform } from "node:stream";

export class Clock extends Component {
  componentDidMount() {} // possible: main.jsx::Clock.componentDidMount
  render() {} // possible: main.jsx::Clock.render
}

export class Upper extends Transform {
  _transform() {} // possible: main.jsx::Upper._transform
}
