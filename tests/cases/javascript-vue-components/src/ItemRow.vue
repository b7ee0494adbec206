<script setup lang="ts">
import type { Item } from "./shop";

interface Props { item: Item; isNew?: boolean }
const props = withDefaults(defineProps<Props>(), { isNew: false });
props.item.price(); // calls: src/shop.ts::Item.price
function flash() {}
defineExpose({ flash });
</script>

<template>
  <td :title="item.price() &gt; 1 && 'é'"></td> <!-- calls: src/shop.ts::Item.price; references: src/ItemRow.vue::Props.item -->
</template>
