// An action creator stands for the reducer that handles its action.

export declare function createSlice<R>(options: { reducers: R }): { actions: R; reducer: any; name: string };
