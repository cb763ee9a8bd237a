"""The admin's colours, in hex. Unfold's own are `oklch`, which Chromium before 111 draws as nothing."""

WEIGHTS = ("50", "100", "200", "300", "400", "500", "600", "700", "800", "900", "950")
SHADES = {
    "primary": "eef8f7 d5efed b0e1de 97d9d4 7fd0cb 3fa9a6 17686b 14595b 134345 0f3e40 0c2c2e",
    "base": "f9fafb f3f4f6 e5e7eb d1d5dc 99a1af 6a7282 4a5565 364153 1e2939 101828 030712",
    "red": "fef2f2 ffe2e2 ffc9c9 ffa2a2 ff6467 fb2c36 e7000b c10007 9f0712 82181a 460809",
    "orange": "fff7ed ffedd4 ffd6a7 ffb86a ff8904 ff6900 f54900 ca3500 9f2d00 7e2a0c 441306",
    "green": "f0fdf4 dcfce7 b9f8cf 7bf1a8 05df72 00c950 00a63e 008236 016630 0d542b 032e15",
    "blue": "eff6ff dbeafe bedbff 8ec5ff 51a2ff 2b7fff 155dfc 1447e6 193cb8 1c398e 162456",
}
COLOURS = {
    name: {weight: f"#{shade}" for weight, shade in zip(WEIGHTS, shades.split(), strict=True)}
    for name, shades in SHADES.items()
}
