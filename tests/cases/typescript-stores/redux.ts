import { createSlice } from "@reduxjs/toolkit";

const slice = createSlice({ name: "count", reducers: { increment(state) {} } });
export const { increment } = slice.actions;

increment(); // calls: redux.ts::slice.reducers.increment
