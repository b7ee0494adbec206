import { create } from "zustand";
import { persist } from "zustand/middleware";

interface Radio { mute: () => void; seek: () => void }

const useKept = create<Radio>()(persist((set, get) => ({
  mute: () => get().seek(), // calls: zustand.ts::Radio.seek
  seek: () => {},
}), { name: "radio" }));
const useInferred = create(() => ({ tune() {} }));

export function Panel() {
  const { mute } = useKept();
  mute(); // possible: zustand.ts::useKept.mute
  useInferred((state) => state.tune)(); // calls: zustand.ts::useInferred.tune
}
