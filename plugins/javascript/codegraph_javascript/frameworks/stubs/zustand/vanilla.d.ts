export * from "zustand";
