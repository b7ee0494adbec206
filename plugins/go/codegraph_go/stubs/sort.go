package sort

type Interface interface{ Less(i, j int) bool; Len() int; Swap(i, j int) }
