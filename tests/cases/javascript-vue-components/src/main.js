import { createApp } from "vue";
import App from "./App.vue";
import Icon from "./Icon.vue";

createApp(App).component("AppIcon", Icon); // references: src/App.vue::App
