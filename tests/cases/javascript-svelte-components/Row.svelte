<script lang="ts">
  import type { Item } from "./shop";

  interface Props { item: Item; onpick?: () => void }
  let { item, onpick }: Props = $props();
</script>

<td class="a {item.price() > 1 ? "b" : '}'}"></td> <!-- calls: shop.ts::Item.price -->
<td onclick={() => onpick()}></td> <!-- possible: App.svelte::pick -->
