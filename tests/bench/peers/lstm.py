"""The paper's network in PyTorch, with Granary's rate and decay."""

import numpy as np
import torch
from timing import Array


class Lstm(torch.nn.Module):
    def __init__(self, n_inputs: int, epochs: int, batch: int, window: int) -> None:
        super().__init__()
        torch.manual_seed(1)
        self.epochs, self.batch, self.window = epochs, batch, window
        self.first = torch.nn.LSTM(n_inputs, 32, batch_first=True)
        self.second = torch.nn.LSTM(32, 16, batch_first=True)
        self.last = torch.nn.Linear(16, 1)

    def forward(self, sequences: torch.Tensor) -> torch.Tensor:
        return torch.sigmoid(self.last(self.second(self.first(sequences)[0])[0][:, -1]))[:, 0]

    def sequences(self, x: Array) -> torch.Tensor:
        rows = np.maximum(np.arange(len(x))[:, None] + np.arange(1 - self.window, 1), 0)
        return torch.tensor(x[rows], dtype=torch.float32)

    def fit(self, x: Array, y: Array) -> "Lstm":
        self.least, self.range = y.min(), np.ptp(y)
        sequences = self.sequences(x)
        targets = torch.tensor((y - self.least) / self.range, dtype=torch.float32)
        adam = torch.optim.AdamW(self.parameters(), 0.01, weight_decay=15 / len(x), fused=True)
        for _ in range(self.epochs):
            for rows in torch.randperm(len(x)).split(self.batch):
                adam.zero_grad()
                torch.nn.functional.mse_loss(self(sequences[rows]), targets[rows]).backward()
                adam.step()
        return self

    def predict(self, x: Array) -> Array:
        with torch.inference_mode():
            return self(self.sequences(x)).numpy() * self.range + self.least
