"""The values of terms. Names, members, calls and types need each other, so these modules form one cycle."""
